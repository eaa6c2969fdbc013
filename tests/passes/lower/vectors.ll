; RUN: run-pass lower_vectors %s
; NOWHERE: fmul <
; NOWHERE: bitcast <
; NOWHERE: call {{.*}}@llvm.vector

; CHECK-LABEL: @product(
; CHECK-COUNT-2: fmul float
define <2 x float> @product(<2 x float> %a, <2 x float> %b) {
  %result = fmul <2 x float> %a, %b
  ret <2 x float> %result
}

; CHECK-LABEL: @bits(
; CHECK: shl i64 %{{.*}}, 32
define i64 @bits(<2 x i32> %a) {
  %result = bitcast <2 x i32> %a to i64
  ret i64 %result
}

; CHECK-LABEL: @sum(
; CHECK-COUNT-3: add i32
define i32 @sum(<4 x i32> %a) {
  %result = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %a)
  ret i32 %result
}
