; RUN: run-pass lower_wide_integers remove_dead_instructions %s
; NOWHERE: add i128
; NOWHERE: icmp slt i128

; CHECK-LABEL: @sum(
; CHECK: add i64
; CHECK: icmp ult i64
; CHECK: add i64
define i128 @sum(i128 %a, i128 %b) {
  %result = add i128 %a, %b
  ret i128 %result
}

; Only the highest limb has a sign.
; CHECK-LABEL: @less(
; CHECK: icmp ult i64
; CHECK: icmp slt i64
define i1 @less(i128 %a, i128 %b) {
  %result = icmp slt i128 %a, %b
  ret i1 %result
}
