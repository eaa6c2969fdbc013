; What the optimiser concluded is forgotten. What the source asked for is kept.
; RUN: run-pass forget_assumptions %s

; CHECK: define i32 @read(ptr %p, ptr byval(i64) align 8 %copy) [[KEPT:#[0-9]+]]
; CHECK-NEXT: load i32
define fastcc i32 @read(ptr noalias readonly %p, ptr byval(i64) align 8 %copy) noinline willreturn memory(read) "oclkit-root" {
  call void @llvm.assume(i1 true)
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: @missing_address(
; CHECK-NEXT: ret ptr null
define ptr @missing_address() {
  ret ptr @missing
}

declare extern_weak void @missing()

; CHECK: attributes [[KEPT]] = { noinline "oclkit-root" }
