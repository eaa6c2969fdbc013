; RUN: run-pass lower_integer_intrinsics %s
; NOWHERE: call {{.*}}@llvm.

; CHECK-LABEL: @larger(
; CHECK-NEXT: icmp sgt i32 %a, %b
; CHECK-NEXT: select
define i32 @larger(i32 %a, i32 %b) {
  %result = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  ret i32 %result
}

; CHECK-LABEL: @ones(
; CHECK-COUNT-2: call i64 @__oclkit_builtin.popcount.64(
define i128 @ones(i128 %a) {
  %result = call i128 @llvm.ctpop.i128(i128 %a)
  ret i128 %result
}

; CHECK-LABEL: @rotates(
; CHECK-NEXT: call i32 @__oclkit_builtin.rotate.32(i32 %a, i32 %n)
define i32 @rotates(i32 %a, i32 %n) {
  %result = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 %n)
  ret i32 %result
}

; A shift of two different words is no rotation.
; CHECK-LABEL: @shifts(
; CHECK-NOT: call
; CHECK: ret i32
define i32 @shifts(i32 %a, i32 %b, i32 %n) {
  %result = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)
  ret i32 %result
}
