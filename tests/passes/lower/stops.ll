; A stop sets a flag and returns, and the caller tests the flag.
; RUN: run-pass lower_stops %s
; NOWHERE: call void @__oclkit_stop(

declare void @__oclkit_stop()

; CHECK-LABEL: define void @helper(
; CHECK: store i32 1, ptr %stopped
define void @helper(i1 %bad) {
  br i1 %bad, label %stop, label %fine
stop:
  call void @__oclkit_stop()
  unreachable
fine:
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK: call void @helper(i1 %bad, ptr [[FLAG:%.*]])
; CHECK-NEXT: load i32, ptr [[FLAG]]
; CHECK: br i1
; CHECK: store i32 7
define void @kernel(i1 %bad, ptr %p) "oclkit-root" "oclkit-kernel" {
  call void @helper(i1 %bad)
  store i32 7, ptr %p
  ret void
}

; A kernel with barriers must run on, or the rest of its group would wait for ever.
; CHECK-LABEL: @with_barriers(
; CHECK: call void @helper(
; CHECK-NEXT: store i32 7
define void @with_barriers(i1 %bad, ptr %p) "oclkit-root" "oclkit-kernel" "oclkit-barriers" {
  call void @helper(i1 %bad)
  store i32 7, ptr %p
  ret void
}
