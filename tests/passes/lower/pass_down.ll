; Only the functions that need the state, themselves or through a callee, get a parameter for it.
; RUN: run-pass provide_state %s

declare ptr @__oclkit_state()

; CHECK-DAG: define void @leaf(ptr %state)
; CHECK-DAG: store i32 1, ptr %state
define void @leaf() {
  %address = call ptr @__oclkit_state()
  store i32 1, ptr %address
  ret void
}

; CHECK-DAG: define void @middle(ptr %state)
; CHECK-DAG: call void @leaf(ptr %state)
define void @middle() {
  call void @leaf()
  ret void
}

; CHECK-DAG: define void @unrelated()
define void @unrelated() {
  ret void
}

; CHECK-DAG: define void @kernel(ptr addrspace(1) %state)
define void @kernel() "oclkit-root" {
  call void @middle()
  call void @unrelated()
  ret void
}
