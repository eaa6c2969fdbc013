; Atomics become relaxed. Only a kernel that looks at what an atomic held pays for fences.
; RUN: run-pass lower_atomics %s
; NOWHERE: seq_cst
; NOWHERE: call {{.*}}mem_fence

; CHECK-LABEL: @publishes(
; CHECK-NEXT: call {{.*}}mem_fence
; CHECK-NEXT: atomicrmw add ptr %p, i32 1 monotonic
; CHECK-NEXT: call {{.*}}mem_fence
; CHECK-NEXT: load volatile i32, ptr %p
; CHECK-NEXT: call {{.*}}mem_fence
define i32 @publishes(ptr %p) "oclkit-root" "oclkit-kernel" {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  %new = load atomic i32, ptr %p acquire, align 4
  ret i32 %new
}

; CHECK-LABEL: @only_counts(
; CHECK-NEXT: atomicrmw add ptr %p, i32 1 monotonic
define void @only_counts(ptr %p) "oclkit-root" "oclkit-kernel" {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}
