; RUN: run-pass split_accesses %s

; CHECK-LABEL: @structure(
; CHECK: load i32, ptr %p, align 8
; CHECK: load double, ptr %{{.*}}, align 8
define {i32, double} @structure(ptr %p) {
  %value = load {i32, double}, ptr %p, align 8
  ret {i32, double} %value
}

; CHECK-LABEL: @misaligned_store(
; CHECK-COUNT-2: store i16
define void @misaligned_store(ptr %p, float %x) {
  store float %x, ptr %p, align 2
  ret void
}

; vload4 reads a word at any address, but not a volatile one.
; CHECK-LABEL: @misaligned_loads(
; CHECK: load i32, ptr %p, align 1
; CHECK-COUNT-4: load volatile i8
define i32 @misaligned_loads(ptr %p) {
  %a = load i32, ptr %p, align 1
  %b = load volatile i32, ptr %p, align 1
  %sum = add i32 %a, %b
  ret i32 %sum
}
