C     Fixed form, as it was written in 1977.
C$OCL KERNEL INDEX(I)
      SUBROUTINE FIXED FORM(I, X,                                       SEQ00010
     &                      Y)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION X(16, 1), Y(16, 1), C(3)
      DATA C /1.0D0, -2.0D0, 0.5D0/
      SQ(T) = T * T
      DO 10 K = 1, 3
        IF (X(K, I)) 10, 10, 5
    5   Y(K, I) = C(K) * SQ(X(K, I)) + DSQRT(DABS(X(K, I)))
   10 CONTINUE
      GO TO (20, 30), MOD(I, 3)
      RETURN
   20 Y(4, I) = DMAX1(X(1, I), X(2, I), X(3, I))
   30 Y(5, I) = DBLE(IABS(I - 9))
      END

*$ocl kernel
*$ocl+  index(i)
      SUBROUTINE COMMONS(I, X, Y)
      DOUBLE PRECISION X(16, *), Y(16, *), GAIN, W(2)
      INTEGER HALVES(4)
      COMMON /SETUP/ GAIN, LAG
C$OCL EXPORT(/SETUP/)
      EQUIVALENCE (W, HALVES)
      W(2) = GAIN * X(LAG, I)
      Y(1, I) = HALVES(4)
      END

      DOUBLE PRECISION FUNCTION CUBE(X)
      DOUBLE PRECISION X
      CUBE = X * X * X
      END

      DOUBLE PRECISION FUNCTION TRAPEZIUM(F, A, B)
      DOUBLE PRECISION F, A, B
      EXTERNAL F
      TRAPEZIUM = (B - A) * (F(A) + F(B)) / 2
      END
