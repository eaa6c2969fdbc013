# After `source env/ocl_env.sh`: make && ./walks
CXXFLAGS = -std=c++11 -O2 -Wall -Wextra

walks: walks.cc
	$(CXX) $(CXXFLAGS) -o $@ $< -lOCLAlgo -lOpenCL
