; The pairs in which x86-64 passes a struct's floats become floats again. A function with wider vectors keeps them all.
; RUN: run-pass split_float_pairs %s

; CHECK-LABEL: @pairs(
; CHECK-NOT: <2 x float>
; CHECK-COUNT-2: store float
; CHECK-NOT: <2 x float>
define void @pairs(ptr %from, ptr %to) {
  %pair = load <2 x float>, ptr %from, align 4
  %twice = fadd <2 x float> %pair, %pair
  store <2 x float> %twice, ptr %to, align 4
  ret void
}

; CHECK-LABEL: @wider(
; CHECK: load <2 x float>
define void @wider(ptr %from, ptr %to) {
  %pair = load <2 x float>, ptr %from
  %four = shufflevector <2 x float> %pair, <2 x float> %pair, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x float> %four, ptr %to
  ret void
}
