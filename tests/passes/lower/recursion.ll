; The functions of a cycle merge into one, which keeps its frames on the explicit stack and calls neither of them.
; RUN: run-pass lower_recursion %s
; NOWHERE: call i32 @even(
; NOWHERE: call i32 @odd(

; CHECK-DAG: call ptr @__oclkit_stack()
; CHECK-DAG: switch i32
define i32 @even(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %deeper
deeper:
  %less = sub i32 %n, 1
  %result = call i32 @odd(i32 %less)
  ret i32 %result
end:
  ret i32 1
}

define i32 @odd(i32 %n) {
  %result = call i32 @even(i32 %n)
  %sum = call i32 @add(i32 %result, i32 %n)
  ret i32 %sum
}

; A function outside the cycle stays as it is.
; CHECK-DAG: call i32 @add(
define i32 @add(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}
