; The logarithm of 2^32 to the base 2 is folded. Arithmetic on what the kernel is given cannot be.
; RUN: run-pass fold_long_double %s
; NOWHERE: fmul

; CHECK: [2 x double] [double 1.000000e+00, double 2.000000e+00]
@table = internal constant [2 x x86_fp80] [x86_fp80 0xK3FFF8000000000000000, x86_fp80 0xK40008000000000000000]

; CHECK-LABEL: @look_up(
; CHECK: load double
define double @look_up(i64 %i) {
  %place = getelementptr inbounds x86_fp80, ptr @table, i64 %i
  %wide = load x86_fp80, ptr %place
  %result = fptrunc x86_fp80 %wide to double
  ret double %result
}

; CHECK-LABEL: @constant(
; CHECK-NEXT: ret i64 32
define i64 @constant() {
  %top = call x86_fp80 @llvm.log.f80(x86_fp80 0xK401F8000000000000000)
  %bottom = call x86_fp80 @llvm.log.f80(x86_fp80 0xK40008000000000000000)
  %ratio = fdiv x86_fp80 %top, %bottom
  %bits = fptoui x86_fp80 %ratio to i64
  ret i64 %bits
}

; CHECK-LABEL: @variable(
; CHECK: @"__oclkit_unsupported.'long double' arithmetic
define double @variable(double %x) {
  %wide = fpext double %x to x86_fp80
  %product = fmul x86_fp80 %wide, 0xK3FFF8CCCCCCCCCCCCCCD
  %result = fptrunc x86_fp80 %product to double
  ret double %result
}
