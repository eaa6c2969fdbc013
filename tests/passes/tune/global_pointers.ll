; A loaded pointer is global, unless the kernel may have stored another kind where it comes from.
; RUN: run-pass mark_global_pointers %s

; CHECK-LABEL: @follows(
; CHECK: %row = load ptr
; CHECK: inttoptr {{.*}} to ptr addrspace(1)
; CHECK: %own = load ptr
; CHECK-NOT: inttoptr
; CHECK: store i32 1, ptr %own
define void @follows(ptr addrspace(1) %buffer) "oclkit-root" "oclkit-kernel" {
  %number = alloca i32
  %place = alloca ptr
  store ptr %number, ptr %place
  %table = addrspacecast ptr addrspace(1) %buffer to ptr
  %row = load ptr, ptr %table
  store i32 0, ptr %row
  %own = load ptr, ptr %place
  store i32 1, ptr %own
  ret void
}

; CHECK-LABEL: @leaks(
; CHECK: %member = load ptr
; CHECK: inttoptr {{.*}} to ptr addrspace(1)
; CHECK: %row = load ptr
; CHECK-NOT: to ptr addrspace(1)
; CHECK: store i32 0, ptr %row
define void @leaks(ptr byval([8 x i8]) %given) "oclkit-root" "oclkit-kernel" {
  %number = alloca i32
  %member = load ptr, ptr %given
  call void @hide(ptr %number, ptr %member)
  %row = load ptr, ptr %member
  store i32 0, ptr %row
  ret void
}

define internal void @hide(ptr %address, ptr %place) {
  %bits = ptrtoint ptr %address to i64
  store i64 %bits, ptr %place
  ret void
}
