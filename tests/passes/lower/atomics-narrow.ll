; An atomic on a byte becomes a loop around a compare-and-swap of its word, so a variable must fill whole words.
; RUN: run-pass lower_atomics %s
; NOWHERE: atomicrmw
; NOWHERE: cmpxchg

; CHECK: %p = alloca [4 x i8], align 4
; CHECK: cmpxchg ptr %{{.*}}, i32 %{{.*}}, i32 %{{.*}} monotonic monotonic, align 4
define void @count() {
  %p = alloca i8
  %old = atomicrmw add ptr %p, i8 1 monotonic
  ret void
}
