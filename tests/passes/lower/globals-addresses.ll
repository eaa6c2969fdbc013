; An address in an initial value needs the init kernel, and other kernels check that the buffer has not moved since.
; RUN: run-pass lower_globals %s

@target = global i32 1
@pointer = global ptr @target

; CHECK-LABEL: @kernel(
; CHECK: icmp ne i64
; CHECK: call void @report_move(
; CHECK: define {{.*}}void @__oclkit_init(
define ptr @kernel() "oclkit-root" {
  %value = load ptr, ptr @pointer
  ret ptr %value
}
