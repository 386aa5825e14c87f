/* A transpose: no loop order suits both arrays, so it takes tiles. The function needs no pragma. */

void transpose(int n, int m, const float A[n][m], float T[m][n])
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      T[j][i] = A[i][j];
}
