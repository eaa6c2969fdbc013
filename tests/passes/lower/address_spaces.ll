; A helper is copied for each space that it is called with. A pointer from memory, or from two spaces, stays flat.
; RUN: run-pass infer_address_spaces %s

define internal i32 @read(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: define void @kernel(
; CHECK: call i32 @[[GLOBAL:read[.0-9]*]](ptr addrspace(1) %buffer)
; CHECK: call i32 @[[PRIVATE:read[.0-9]*]](ptr addrspace(5) %own)
; CHECK: store i32 1, ptr %either
; CHECK: store i32 2, ptr %loaded
; CHECK: define internal i32 @[[GLOBAL]](
; CHECK-NEXT: load i32, ptr addrspace(1) %p
; CHECK: define internal i32 @[[PRIVATE]](
; CHECK-NEXT: load i32, ptr addrspace(5) %p
define void @kernel(ptr addrspace(1) %buffer, i1 %which) "oclkit-root" {
  %own = alloca i32
  %flat = addrspacecast ptr addrspace(1) %buffer to ptr
  %a = call i32 @read(ptr %flat)
  %b = call i32 @read(ptr %own)
  %either = select i1 %which, ptr %flat, ptr %own
  store i32 1, ptr %either
  %loaded = load ptr, ptr %flat
  store i32 2, ptr %loaded
  ret void
}
