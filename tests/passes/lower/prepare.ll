; What no device has becomes a call of an undefined function. Assembly that only steers a compiler is dropped.
; RUN: run-pass prepare_for_devices %s
; NOWHERE: target-cpu

; CHECK-LABEL: @quadruple(
; CHECK-NEXT: call fp128 @"__oclkit_unsupported.'long double' arithmetic
define fp128 @quadruple(fp128 %x) "target-cpu"="x86-64" {
  %sum = fadd fp128 %x, %x
  ret fp128 %sum
}

; CHECK-LABEL: @assembly(
; CHECK-NEXT: call void @"__oclkit_unsupported.inline assembly
define void @assembly() {
  call void asm sideeffect "pause", ""()
  ret void
}

; CHECK-LABEL: @barrier(
; CHECK-NEXT: ret i32 %x
define i32 @barrier(i32 %x) {
  %same = call i32 asm "", "=r,0"(i32 %x)
  ret i32 %same
}
