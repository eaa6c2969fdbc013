; An atomic on a byte becomes a loop around a compare-and-swap of its word.
; RUN: run-pass lower_atomics %s
; NOWHERE: atomicrmw
; NOWHERE: cmpxchg

; CHECK: cmpxchg ptr %{{.*}}, i32 %{{.*}}, i32 %{{.*}} monotonic monotonic, align 4
define void @count(ptr %p) {
  %old = atomicrmw add ptr %p, i8 1 monotonic
  ret void
}
