; The caller copies what the host passes on the stack, va_list has no registers, and glibc's inner names become ours.
; RUN: run-pass adopt_host_code %s
; NOWHERE: byval
; NOWHERE: __errno_location
; NOWHERE: __isoc99

; CHECK: @stderr = internal constant ptr inttoptr (i64 3 to ptr)
@stderr = external global ptr
declare ptr @__errno_location()
declare i32 @__isoc99_vsscanf(ptr, ptr, ptr)
declare void @takes(ptr byval([3 x i64]) align 8)

; CHECK-LABEL: @caller(
; CHECK: call void @llvm.memcpy{{.*}}(ptr align 8 [[COPY:%.*]], ptr align 8 %large, i64 24
; CHECK: call void @takes(ptr [[COPY]])
; CHECK: @llvm.threadlocal.address.p0(ptr align 4 @__oclkit_errno)
define ptr @caller(ptr %large) {
  call void @takes(ptr byval([3 x i64]) align 8 %large)
  %errno = call ptr @__errno_location()
  ret ptr %errno
}

; CHECK-LABEL: @variadic(
; CHECK: store i64 1305670058032, ptr %list
; CHECK: [[AREA:%.*]] = getelementptr {{.*}}i8, ptr %list, i64 8
; CHECK: call void @llvm.va_start.p0(ptr [[AREA]])
; CHECK: [[ARGUMENTS:%.*]] = load ptr
; CHECK: call i32 @vsscanf(ptr %text, ptr %text, ptr [[ARGUMENTS]])
define void @variadic(ptr %list, ptr %text, ...) {
  call void @llvm.va_start.p0(ptr %list)
  call i32 @__isoc99_vsscanf(ptr %text, ptr %text, ptr %list)
  ret void
}
