; A computed goto becomes a switch.
; RUN: run-pass lower_function_pointers %s
; NOWHERE: blockaddress
; NOWHERE: indirectbr

; CHECK: switch i64
; CHECK-NEXT: i64 16, label %one
; CHECK-NEXT: i64 32, label %two
define i32 @jump(i1 %which) {
  %target = select i1 %which, ptr blockaddress(@jump, %one), ptr blockaddress(@jump, %two)
  indirectbr ptr %target, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}
