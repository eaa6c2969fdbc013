# After `source env/ocl_env.sh`: make && ./vecmul cgl
CXXFLAGS = -std=c++11 -O2 -Wall -Wextra

vecmul: vecmul.cc
	$(CXX) $(CXXFLAGS) -o $@ $< -lopencl-helper -lOpenCL
