exec(open("/tmp/team/directives/tests/fortran/test_intrinsics.py").read().split("def test_")[0])
N=("",)
def test_r4():
    check("real(4)", [*reductions("maxval"),*reductions("minval"),*locations("maxloc"),*locations("minloc",options=["",", back=.true."]),*locations("findloc",", all6(5)",[", back=flag"]), values("maxval(abs(v))",1), places("maxloc(abs(v))",1), places("maxloc(v,mask=flag)",1),places("minloc(a,mask=flag)",2),places("maxloc(v,1,kind=1)",1),places("maxloc(a,kind=2)",2)], EXTREMES,N)
def test_i1():
    check("integer(1)", [*reductions("maxval"),*reductions("minval",[""]),*reductions("iall",[", mask=m?"]),*reductions("sum",[", mask=m?"]),*reductions("iparity",[""]),*locations("maxloc",options=["",", back=.true."]),*locations("minloc",options=[""]),*rearrangements()], [-128,127,127,-128,0,1],N)
def test_l():
    check("logical(1)", [*reductions("all",[""]),*reductions("any",[""]),*reductions("parity",[""]),places("count(a,1)",2),places("count(a,2,8)","n"),places("count(v,1)",1),places("findloc(a,.true.)",2),places("findloc(a,s,2,ma)","n"),values("dot_product(v,a(:,2))",1),values("matmul(v,a)",2),*rearrangements()], SMALL,N)
def test_c():
    check("complex(8)", [*reductions("sum",["",", mask=m?"]),*reductions("product",[""]),places("findloc(a,s)",2),places("findloc(a,1.0)",2),values("dot_product(v,a(:,2))",1),values("matmul(v,a)",2),values("matmul(transpose(a),real(v))",2),values("dot_product(v,int(a(:,2)))",1),*rearrangements()], SMALL,N)
@pytest.mark.parametrize("k",[1,4])
def test_ch(k):
    check(f"character(2,{k})", [*reductions("maxval",["",", mask=m?"]),*reductions("minval",[", mask=m?"]),*locations("maxloc",options=[", back=flag"] if k==1 else []),places("minloc(a)",2),places("findloc(a,s(1:1))",2),places("findloc(a,s,1)",2),*rearrangements()], SMALL,N)
def test_p():
    check("real(8)", [values(f"all6**({n})", 6) for n in [2,3,4,-1,-2,255,301,"3_8","7_8","2_8","-2_8","3_2","-k*3", "2.0d0","0.5d0","-1d0","3d0"]]+[values("norm2(v,1)",1),values("norm2(a)",1),values("norm2(a,2)","n"),values("sum(a)",1),values("product(a,1)",2),values("dot_product(v,v)",1),values("matmul(v,a)",2)], [math.sqrt(n) / 3 for n in range(1, 99)],N)
