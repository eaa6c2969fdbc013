; Each work-item gets a private copy, which starts at the initial value.
; RUN: run-pass lower_thread_locals %s
; NOWHERE: thread_local

@own = thread_local global i32 5
@shared = global i32 6

; CHECK: [[COPY:%own[0-9]*]] = alloca
; CHECK: call void @llvm.memcpy{{.*}}[[COPY]], ptr align 4 @own, i64 4
; CHECK: store i32 1, ptr [[COPY]]
; CHECK: store i32 2, ptr @shared
define void @kernel() "oclkit-root" {
  store i32 1, ptr @own
  store i32 2, ptr @shared
  ret void
}
