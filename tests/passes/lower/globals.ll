; Variables move into the state buffer, and so does a constant whose address escapes. A table that is only read stays.
; RUN: run-pass lower_globals provide_state %s
; NOWHERE: @counter
; NOWHERE: @escapes
; NOWHERE: @__oclkit_init

; CHECK: @table = constant
@table = constant [2 x i32] [i32 1, i32 2]
@escapes = constant i32 3
@counter = global i32 0

; CHECK: define ptr @kernel(i64 %i, ptr addrspace(1) %state)
; CHECK: getelementptr i32, ptr @table
; CHECK: store i32 %value, ptr %counter
; CHECK: "oclkit-state"
define ptr @kernel(i64 %i) "oclkit-root" {
  %entry = getelementptr i32, ptr @table, i64 %i
  %value = load i32, ptr %entry
  store i32 %value, ptr @counter
  ret ptr @escapes
}
