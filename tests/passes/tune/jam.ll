; RUN: run-pass jam %s
; Two indices share the loop and the load of x[k]. Each runs its own copy of the branch that it decides.
; CHECK: define internal void @body{{.*}}.jam(i64 %0, i64 %1, i64 %2, ptr %3, ptr %4, ptr %5)
; CHECK: phi i64
; CHECK-COUNT-2: phi float
; CHECK-COUNT-3: load float
; CHECK-NOT: load float
; CHECK-COUNT-2: fadd
; CHECK: icmp slt i64
; CHECK: br i1
; CHECK: br i1
; CHECK: store float
; CHECK: call void @abort
; CHECK: br i1
; CHECK: store float
define void @body(i64 %i, i64 %n, ptr %a, ptr %x, ptr %y) {
start:
  %row = mul i64 %i, %n
  br label %loop
loop:
  %k = phi i64 [0, %start], [%next, %loop]
  %sum = phi float [0.0, %start], [%more, %loop]
  %at = add i64 %row, %k
  %pa = getelementptr float, ptr %a, i64 %at
  %px = getelementptr float, ptr %x, i64 %k
  %va = load float, ptr %pa
  %vx = load float, ptr %px
  %product = fmul float %va, %vx
  %more = fadd float %sum, %product
  %next = add i64 %k, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %test
test:
  %positive = fcmp ogt float %more, 0.0
  br i1 %positive, label %keep, label %done
keep:
  %py = getelementptr float, ptr %y, i64 %i
  store float %more, ptr %py
  %huge = fcmp ogt float %more, 1.0e3
  br i1 %huge, label %stop, label %done
stop:
  call void @abort()
  unreachable
done:
  ret void
}
declare void @abort() noreturn
