\\ The kernel of the matrix in A.gp, with the fingerprint of its reduced echelon basis at x = 1/3.
K = subst(matker(read("A.gp")), x, 1/3);
k = #K;
K = K / K[1..k, ];
digest(y) = floor(y * 10^30) % 1000000007;
print([k, digest(K[#K~, 1]), digest(K[k + 1, k])]);
quit
