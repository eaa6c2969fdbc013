; RUN: run-pass lower_rare_intrinsics %s

; CHECK-LABEL: @rounds(
; CHECK-NEXT: call double @llvm.round.f64(double %x)
; CHECK-NEXT: fptosi
define i64 @rounds(double %x) {
  %result = call i64 @llvm.lround.i64.f64(double %x)
  ret i64 %result
}

; CHECK-LABEL: @traps(
; CHECK-NEXT: call void @__oclkit_fail(
; CHECK-NEXT: unreachable
define void @traps() {
  call void @llvm.trap()
  unreachable
}

; Every device has a square root.
; CHECK-LABEL: @root(
; CHECK-NEXT: call float @llvm.sqrt.f32(
define float @root(float %x) {
  %result = call float @llvm.sqrt.f32(float %x)
  ret float %result
}
