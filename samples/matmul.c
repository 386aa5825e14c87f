/* A matrix product: tiles, a packed operand and a register tile, or shared memory on a GPU. */

void matmul(int n, int m, int p,
            const float A[n][p], const float B[p][m],
            float C[n][m])
{
#pragma scop
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      C[i][j] = 0;
      for (int k = 0; k < p; k++)
        C[i][j] += A[i][k] * B[k][j];
    }
#pragma endscop
}
