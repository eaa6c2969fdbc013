; A printf with a constant format becomes a record for the host to format.
; RUN: run-pass defer_printing %s

@number = constant [4 x i8] c"%d\0A\00"
@stores = constant [3 x i8] c"%n\00"
declare i32 @printf(ptr, ...)

; CHECK-LABEL: @plain(
; CHECK: call ptr @__oclkit_start_printf(i64 16)
; CHECK-COUNT-2: store i64
; CHECK-NOT: @printf
define void @plain(i32 %x) {
  call i32 (ptr, ...) @printf(ptr @number, i32 %x)
  ret void
}

; The device must format when the program wants the count.
; CHECK-LABEL: @counts(
; CHECK-NEXT: @printf(ptr @stores
; CHECK-NEXT: @printf(ptr @number
define i32 @counts(i32 %x, ptr %p) {
  call i32 (ptr, ...) @printf(ptr @stores, ptr %p)
  %count = call i32 (ptr, ...) @printf(ptr @number, i32 %x)
  ret i32 %count
}
