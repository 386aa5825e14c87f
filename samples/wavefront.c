/* Each cell needs the one above and to the right: the columns are parallel, but the loops cannot be swapped. */

void wavefront(int n, int m, float A[n][m], const float source[n][m])
{
#pragma scop
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m - 1; j++)
      A[i][j] = 0.5f * A[i - 1][j + 1] + source[i][j];
#pragma endscop
}
