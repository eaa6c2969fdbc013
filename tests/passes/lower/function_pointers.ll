; A function's address becomes a number, and an indirect call a switch over the functions of its type.
; RUN: run-pass lower_function_pointers %s

; CHECK: @table = global [2 x ptr] [ptr inttoptr (i64 16 to ptr), ptr inttoptr (i64 32 to ptr)]
@table = global [2 x ptr] [ptr @same, ptr @other_type]

define i32 @same(i32 %x) {
  ret i32 %x
}

define float @other_type(float %x) {
  ret float %x
}

; CHECK-LABEL: @apply(
; CHECK-NEXT: call i32 @call_pointer(ptr %f, i32 7)
; CHECK-LABEL: define internal i32 @call_pointer(
; CHECK: switch i64 %{{.*}}, label %unknown [
; CHECK-NEXT: i64 16, label %same
; CHECK-NEXT: ]
; CHECK: unknown:
; CHECK-NEXT: call void @__oclkit_fail(
define i32 @apply(ptr %f) {
  %result = call i32 %f(i32 7)
  ret i32 %result
}
