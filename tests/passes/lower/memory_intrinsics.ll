; RUN: run-pass lower_memory_intrinsics %s
; NOWHERE: call {{.*}}@llvm.

; A short block is moved in words, with all loads before the stores.
; CHECK-LABEL: @short(
; CHECK: load i64
; CHECK: load i32
; CHECK: store i64
; CHECK: store i32
define void @short(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 12, i1 false)
  ret void
}

; The less aligned side decides the width.
; CHECK-LABEL: @misaligned(
; CHECK-COUNT-4: load i16
define void @misaligned(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 2 %from, i64 8, i1 false)
  ret void
}

; A length that may be odd is moved in bytes, and backwards if the blocks may overlap that way.
; CHECK-LABEL: @any_length(
; CHECK: icmp ugt ptr %to, %from
; CHECK: load i8
define void @any_length(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memmove.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 %n, i1 false)
  ret void
}
