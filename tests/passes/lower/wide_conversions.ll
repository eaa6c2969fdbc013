; RUN: run-pass lower_wide_conversions lower_wide_division %s
; NOWHERE: uitofp i128
; NOWHERE: udiv i128

; CHECK-LABEL: @to_real(
; CHECK: uitofp i64
; CHECK: @llvm.ldexp
define double @to_real(i128 %x) {
  %result = uitofp i128 %x to double
  ret double %result
}

; All wide divisions share one function, and a device divides 64 bits by itself.
; CHECK-LABEL: @quotients(
; CHECK-COUNT-2: call i128 @__oclkit_udiv128(
; CHECK: udiv i64 %c, 7
define i128 @quotients(i128 %a, i128 %b, i64 %c) {
  %once = udiv i128 %a, %b
  %twice = udiv i128 %once, %b
  %narrow = udiv i64 %c, 7
  ret i128 %twice
}
