int add(int left, int right);
double blend(double left, double right);
