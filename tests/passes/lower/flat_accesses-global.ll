; Where only global pointers become flat, no tag is tested.
; RUN: run-pass lower_flat_accesses %s
; NOWHERE: call

; CHECK: load i32, ptr addrspace(1)
define i32 @read(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}
