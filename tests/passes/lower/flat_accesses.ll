; An access through a flat pointer tests the tag, but only for the spaces that ever become flat.
; A driver with one space only clears the tag.
; RUN: run-pass lower_flat_accesses %s
; NOWHERE: addrspace(4)
; NOWHERE: addrspace(5)

; CHECK-LABEL: @read(
; CHECK: call i32 @flat_load_i32(ptr %p)
; CHECK-LABEL: define internal i32 @flat_load_i32(
; CHECK: one_space
; CHECK: and i64 {{.*}}, 2305843009213693951
; CHECK: load i32, ptr addrspace(1)
; CHECK: icmp eq i64 %tag, 2
; CHECK: load i32, ptr addrspace(3)
; CHECK: load i32, ptr addrspace(1)
define i32 @read(ptr addrspace(3) %local, ptr %other, i1 %which) {
  %flat = addrspacecast ptr addrspace(3) %local to ptr
  %p = select i1 %which, ptr %flat, ptr %other
  %value = load i32, ptr %p
  ret i32 %value
}
