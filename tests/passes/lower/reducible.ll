; A loop with two entries gets one header, which chooses between them.
; RUN: run-pass make_reducible %s

; CHECK: irr.guard:
; CHECK: br i1 %{{.*}}, label %{{first|second}}, label %{{first|second}}
define void @two_entries(i1 %skip, ptr %p) {
  br i1 %skip, label %second, label %first
first:
  store i32 1, ptr %p
  br label %second
second:
  %again = load volatile i1, ptr %p
  br i1 %again, label %first, label %end
end:
  ret void
}
