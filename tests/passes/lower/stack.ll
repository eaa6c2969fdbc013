; Arrays of variable or very large size move to the explicit stack, which is checked and is restored on return.
; RUN: run-pass lower_dynamic_allocas provide_stack %s
; NOWHERE: alloca i32, i64 %n
; NOWHERE: alloca [100000 x i8]

declare void @use(ptr, ptr, ptr)

; CHECK-LABEL: @kernel(
; CHECK-DAG: %small = alloca [16 x i8]
; CHECK-DAG: %stack = alloca [4096 x i8]
; CHECK: [[TOP:%top[0-9]*]] = load ptr, ptr %stack_pointers
; CHECK-COUNT-2: call void @__oclkit_fail(
; CHECK: call void @use(
; CHECK-NEXT: store ptr [[TOP]], ptr %stack_pointers
; CHECK-NEXT: ret void
define void @kernel(i64 %n) "oclkit-root" {
  %small = alloca [16 x i8]
  %large = alloca [100000 x i8]
  %variable = alloca i32, i64 %n
  call void @use(ptr %small, ptr %large, ptr %variable)
  ret void
}

; A kernel that runs as one work-item has its stack in the state buffer.
; CHECK-LABEL: @alone(
; CHECK: call ptr @__oclkit_big_stack()
define void @alone(i64 %n) "oclkit-root" "oclkit-once" {
  %variable = alloca i32, i64 %n
  call void @use(ptr %variable, ptr %variable, ptr %variable)
  ret void
}
