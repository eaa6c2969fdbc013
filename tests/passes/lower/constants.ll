; A constant expression becomes one instruction in the entry block, which every use shares.
; RUN: run-pass expand_constant_expressions %s

@table = constant [4 x i32] zeroinitializer

; CHECK-LABEL: start:
; CHECK-NEXT: [[ADDRESS:%.*]] = getelementptr i8, ptr @table, i64 8
; CHECK-NEXT: load i32, ptr [[ADDRESS]]
; CHECK: phi ptr [ [[ADDRESS]], %start ]
define ptr @third() {
start:
  %value = load i32, ptr getelementptr (i8, ptr @table, i64 8)
  br label %end
end:
  %address = phi ptr [ getelementptr (i8, ptr @table, i64 8), %start ]
  ret ptr %address
}
