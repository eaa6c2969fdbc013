; A complex float is one vector to the host, and two numbers to the device's libc. Other mismatches stay for the link to report.
; RUN: run-pass regroup_arguments %s

define { float, float } @cexpf(float %x, float %y) {
  ret { float, float } zeroinitializer
}

; CHECK-LABEL: @caller(
; CHECK: [[X:%.*]] = extractelement <2 x float> %z, i64 0
; CHECK: [[Y:%.*]] = extractelement <2 x float> %z, i64 1
; CHECK: call { float, float } @cexpf(float [[X]], float [[Y]])
; CHECK: %result = insertelement <2 x float>
; CHECK: call double @cexpf(double 1.0
define <2 x float> @caller(<2 x float> %z) {
  %result = call <2 x float> @cexpf(<2 x float> %z)
  call double @cexpf(double 1.0)
  ret <2 x float> %result
}
