; The caller packs the extra arguments into slots of 8 bytes, and va_start takes the block's address.
; RUN: run-pass lower_variadics %s
; NOWHERE: ...

; CHECK: define void @variadic(ptr %list, ptr [[BLOCK:%.*]])
; CHECK-NEXT: store ptr [[BLOCK]], ptr %list
define void @variadic(ptr %list, ...) {
  call void @llvm.va_start.p0(ptr %list)
  ret void
}

; CHECK-LABEL: @caller(
; CHECK: store i64 -1, ptr %arguments
; CHECK: [[SECOND:%.*]] = getelementptr {{.*}}i8, ptr %arguments, i64 8
; CHECK: store double %x, ptr [[SECOND]]
; CHECK: call void @variadic(ptr %list, ptr %arguments)
define void @caller(ptr %list, double %x) {
  call void (ptr, ...) @variadic(ptr %list, i32 -1, double %x)
  ret void
}
