//! Each fast path against plain elimination, on planted ranks and on inputs built to defeat it.

use super::gemm::{Packed, Product};
use super::radix::Radix;
use super::{Dense, determinant, dominant_signs, full_minor, gram, pivot_signs, product};
use crate::exact::elimination::{Elimination, RowOrder};
use crate::exact::{Context, Echelon, Inertia, Matrix, Rational, Scalar};
use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use malachite_nz::integer::Integer;

static CONTEXT: Context = Context::CONSTANT;
static CX: &Context = &CONTEXT;

fn dense(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> Scalar) -> Matrix {
    let rows = (0..height).map(|row| (0..width).map(|column| (column, entry(row, column))).collect::<Vec<_>>());
    Matrix::from_rows(width, rows).unwrap()
}

fn text(matrix: &Matrix) -> Vec<Vec<String>> {
    matrix.rows().map(|row| (0..matrix.width()).map(|column| row.get(column).to_string()).collect()).collect()
}

fn power_of_two(exponent: u64) -> Scalar {
    Scalar::from(2i64).power(exponent).unwrap()
}

/// Entries of one of several kinds, among them those at the edges of each machine type.
fn entry(rng: &mut Rng, kind: usize) -> Scalar {
    let small = Scalar::from(rng.i64(-9..=9));
    match kind {
        0 => small,
        1 => Scalar::from(i64::from(rng.u8(..4) == 0)),
        2 => CX.divide(&small, &Scalar::from(rng.i64(1..=12))).unwrap(),
        3 => CX.divide(&Scalar::from(rng.i64(..)), &Scalar::from(rng.u64(1..))).unwrap(),
        5 => CX.divide(&Scalar::from(rng.i32(..) as i64), &power_of_two(rng.u64(..70))).unwrap(),
        _ => {
            let edge = power_of_two([20, 21, 22, 23, 24, 31, 32, 49, 50, 52, 53, 63, 64, 127, 128][rng.usize(..15)]);
            &(&edge * &Scalar::from(rng.i64(-1..=1))) + &Scalar::from(rng.i64(-1..=1))
        }
    }
}

fn random(rng: &mut Rng, height: usize, width: usize, kind: usize) -> Matrix {
    dense(height, width, |_, _| entry(rng, kind))
}

fn planted(rng: &mut Rng, height: usize, width: usize, kind: usize) -> Matrix {
    let (rank, right_kind) = (rng.usize(..=height.min(width)), rng.usize(..2));
    random(rng, height, rank, kind).times_plainly(&random(rng, rank, width, right_kind)).unwrap()
}

fn plainly(matrix: &Matrix) -> Elimination<'static> {
    Elimination::of(matrix, RowOrder::AsGiven, usize::MAX, CX).unwrap().unwrap()
}

fn plain_echelon(matrix: &Matrix) -> Echelon {
    plainly(matrix).echelon().unwrap().unwrap()
}

#[track_caller]
fn assert_dense_path_agrees(matrix: &Matrix) {
    let (expected, fast) = (plain_echelon(matrix), Dense::of(matrix).unwrap().unwrap());
    let found = fast.echelon().unwrap().expect("the dense path gave up");
    assert_eq!((&found.pivots, text(&found.rows)), (&expected.pivots, text(&expected.rows)));
    assert_eq!(fast.rank(), Some(expected.pivots.len()));
    assert_eq!(fast.pivots(), Some(expected.pivots));
    if matrix.height() == matrix.width() {
        assert_eq!(
            determinant(matrix, CX).unwrap().unwrap().to_string(),
            plainly(matrix).determinant().unwrap().to_string()
        );
    }
}

#[test]
fn planted_ranks_of_every_small_shape() {
    let mut rng = Rng::with_seed(1);
    for (height, width) in (0..9).flat_map(|height| (0..9).map(move |width| (height, width))) {
        for kind in 0..5 {
            assert_dense_path_agrees(&planted(&mut rng, height, width, kind));
            assert_dense_path_agrees(&random(&mut rng, height, width, kind));
        }
    }
}

#[test]
fn shapes_that_cross_tiles_panels_and_batches() {
    let mut rng = Rng::with_seed(2);
    for (height, width) in [(33, 70), (70, 33), (49, 49), (7, 130), (130, 7), (64, 65)] {
        for kind in 0..2 {
            assert_dense_path_agrees(&planted(&mut rng, height, width, kind));
            assert_dense_path_agrees(&random(&mut rng, height, width, kind));
        }
    }
}

fn product_of_first_primes(count: usize, size: usize) -> Scalar {
    Radix::primes(size + 1).take(count).fold(Scalar::ONE, |product, prime| &product * &Scalar::from(prime.word))
}

#[test]
fn entries_and_minors_that_the_first_primes_divide() {
    let mut rng = Rng::with_seed(3);
    for (count, size) in [(1, 2), (1, 5), (3, 4), (7, 6)] {
        let multiple = product_of_first_primes(count, size);
        for _ in 0..20 {
            // Modulo those primes the rank is too low, or it is right with the wrong pivots.
            let (low, width) = (rng.usize(..size), size + rng.usize(..3));
            let nudged = planted(&mut rng, size, width, 0).plus(&multiple, &random(&mut rng, size, width, 1)).unwrap();
            let scale = dense(width, width, |row, column| match (row == column, column == low) {
                (false, _) => Scalar::ZERO,
                (true, false) => Scalar::ONE,
                (true, true) => multiple.clone(),
            });
            let hidden_column = random(&mut rng, size, width, 0).times_plainly(&scale).unwrap();
            for matrix in [&nudged, &hidden_column, &hidden_column.transpose(), &nudged.scaled(&multiple).unwrap()] {
                assert_dense_path_agrees(matrix);
            }
            assert_dense_path_agrees(&hidden_column.scaled(&CX.reciprocal(&multiple).unwrap()).unwrap());
        }
    }
}

#[test]
fn a_matrix_that_defeats_every_prime_falls_back_on_plain_elimination() {
    let multiple = product_of_first_primes(20, 40);
    let matrix = random(&mut Rng::with_seed(4), 40, 41, 1).scaled(&multiple).unwrap();
    assert!(Dense::of(&matrix).unwrap().unwrap().echelon().unwrap().is_none());
    assert_eq!(text(&matrix.echelon(CX).unwrap().rows), text(&plain_echelon(&matrix).rows));
}

#[test]
fn a_solution_whose_denominators_one_probe_cannot_see() {
    let primes: Vec<i64> = (41..400).filter(|n| (2..*n).all(|factor| n % factor != 0)).collect();
    let size = primes.len();
    let entry = |row: usize, column: usize| if column == row { primes[row] } else { i64::from(column == size + row) };
    assert_dense_path_agrees(&dense(size, 2 * size, |row, column| entry(row, column).into()));
}

#[test]
fn sums_at_the_bound_of_f64_stay_exact() {
    // Every product has the largest size and one sign, at lengths on both sides of a change of radix.
    for depth in [31, 32, 127, 128, 511, 512, 2047, 2048] {
        let half = Radix::binary(depth).word / 2;
        for value in [half - 1, half, half + 1, 2 * half * half + half, i64::MAX] {
            let (left, right) = (dense(9, depth, |_, _| value.into()), dense(depth, 40, |_, _| (-value).into()));
            let expected = &(&Scalar::from(value) * &Scalar::from(-value)) * &Scalar::from(depth);
            let found = product(&left, &right, usize::MAX / 64).unwrap().unwrap();
            assert_eq!(text(&found), text(&dense(9, 40, |_, _| expected.clone())));
        }
    }
    for size in [30, 31] {
        let half = Radix::primes(size + 1).next().unwrap().word / 2;
        assert_dense_path_agrees(&dense(size, size + 1, |row, column| (half - i64::from(row == column)).into()));
    }
}

#[test]
fn digits_add_up_to_their_number() {
    let mut rng = Rng::with_seed(5);
    for radix in [Radix::binary(1), Radix::binary(1 << 30), Radix::primes(1000).next().unwrap()] {
        let near_powers = [0, 1, 2, 3, 4, 5, 6, 7, 40, 2_000].into_iter().flat_map(|exponent| {
            (-2..=2).map(move |offset| Integer::from(radix.power(exponent) >> 1u32) + Integer::from(offset))
        });
        let random = (0..500).map(|_| entry(&mut rng, 4).constant().unwrap().clone());
        for number in near_powers.map(Rational::from).chain(random) {
            let mut digits = vec![0.0; radix.digits_for(number.bits())];
            radix.digits(&number, |place, digit| digits[place] = digit);
            assert!(digits.iter().all(|digit| digit.abs() as i64 <= radix.word / 2 + 1));
            assert_eq!(radix.reduce(digits[0] - radix.residue(&number)), 0.0);
            assert_eq!(Rational::from(radix.assemble(&digits)), number);
        }
    }
}

#[test]
fn every_tile_shape_gives_the_same_product() {
    let mut rng = Rng::with_seed(6);
    for (height, depth, width) in [(1, 1, 1), (5, 3, 33), (13, 17, 70)] {
        let mut numbers =
            |count: usize| (0..count).map(|_| f64::from(rng.i32(-(1 << 23)..1 << 23))).collect::<Vec<_>>();
        let (left, right) = (numbers(height * depth), numbers(depth * width));
        let sum = |at: usize| {
            (0..depth)
                .map(|inner| left[at / width * depth + inner] as i64 * right[inner * width + at % width] as i64)
                .sum::<i64>()
        };
        let packed = Packed::of_rows(&right, width, depth, width);
        let kernels: [fn(Product, Level); 2] = [
            |job, level| dispatch!(level, simd => job.in_tiles::<_, 1>(simd)),
            |job, level| dispatch!(level, simd => job.in_tiles::<_, 2>(simd)),
        ];
        for (kernel, level) in
            kernels.into_iter().flat_map(|kernel| [(kernel, Level::baseline()), (kernel, Level::new())])
        {
            let mut sums = vec![0.0; height * width];
            kernel(Product { left: &left, right: &packed, sums: &mut sums, stride: width }, level);
            assert!(sums.iter().enumerate().all(|(at, found)| *found as i64 == sum(at)));
        }
    }
}

#[test]
fn products_agree_with_the_plain_loop() {
    let mut rng = Rng::with_seed(7);
    for round in 0..300 {
        let most = if round % 10 == 0 { 60 } else { 12 };
        let (height, depth, width) = (rng.usize(..most), rng.usize(..most), rng.usize(..most));
        let kinds = [rng.usize(..6), rng.usize(..6)];
        let (left, right) = (random(&mut rng, height, depth, kinds[0]), random(&mut rng, depth, width, kinds[1]));
        assert_eq!(text(&left.times(&right).unwrap()), text(&left.times_plainly(&right).unwrap()));
    }
}

#[test]
fn a_gram_matrix_has_the_same_kernel() {
    let (mut rng, mut taken) = (Rng::with_seed(8), 0);
    for round in 0..200 {
        let (height, width) = (rng.usize(..60), rng.usize(..9));
        let matrix = planted(&mut rng, height, width, round % 5);
        if let Some(gram) = gram(&matrix).unwrap() {
            assert_eq!(text(&plain_echelon(&gram).rows), text(&plain_echelon(&matrix).rows));
            taken += 1;
        }
    }
    assert!(taken > 80, "only {taken} matrices took the fast path");
}

#[test]
fn a_very_tall_matrix_keeps_its_kernel_when_only_one_row_shows_a_direction() {
    let mut rng = Rng::with_seed(10);
    for round in 0..60 {
        let (width, rare) = (rng.usize(1..5), rng.usize(..600));
        let (common, odd_one) = (planted(&mut rng, 600, width, round % 3), random(&mut rng, 1, width, 0));
        let matrix =
            dense(600, width, |row, column| if row == rare { odd_one.row(0) } else { common.row(row) }.get(column));
        assert_eq!(text(&plain_echelon(&matrix.condensed(CX).unwrap()).rows), text(&plain_echelon(&matrix).rows));
    }
}

#[test]
fn leading_minors_give_the_signs_and_the_witness_of_elimination() {
    let (mut rng, mut taken) = (Rng::with_seed(9), 0);
    for round in 0..200 {
        let (size, rank) = (rng.usize(..9), rng.usize(..10));
        let factor = random(&mut rng, rank, size, round % 5);
        let signs = dense(rank, rank, |row, column| {
            Scalar::from(i64::from(row == column) * if rng.u8(..4) == 0 { -1 } else { 1 })
        });
        let symmetric = factor.transpose().times_plainly(&signs).unwrap().times_plainly(&factor).unwrap();
        let summary =
            |inertia: Inertia| (inertia.positive, format!("{:?}", inertia.negative_direction(&symmetric, CX).unwrap()));
        if let Some(fast) = Inertia::by_minors(&symmetric, CX).unwrap() {
            assert_eq!(summary(fast), summary(Inertia::by_elimination(&symmetric, CX).unwrap()));
            taken += 1;
        }
    }
    assert!(taken > 150, "only {taken} matrices took the fast path");
}

#[test]
fn signs_from_fixed_point_are_right_or_withheld_however_near_the_matrix_is_to_singular() {
    let (mut rng, mut taken) = (Rng::with_seed(10), 0);
    for round in 0..600 {
        let size = rng.usize(2..12);
        let factor = random(&mut rng, size - 1, size, round % 5);
        let singular = factor.transpose().times_plainly(&factor).unwrap();
        let nudge = &CX.reciprocal(&power_of_two(rng.u64(..90))).unwrap() * &Scalar::from(rng.i64(-1..=1));
        let symmetric = singular.plus(&nudge, &Matrix::identity(size)).unwrap();
        if let Some(signs) = dominant_signs(&symmetric).unwrap() {
            assert!(!nudge.vanishes());
            assert_eq!(Some(signs), pivot_signs(&symmetric).unwrap());
            taken += 1;
        }
    }
    assert!((50..400).contains(&taken), "{taken} matrices took the fast path");
}

#[test]
fn a_full_minor_is_found_where_few_rows_hold_a_column_or_the_first_primes_fail() {
    let mut rng = Rng::with_seed(11);
    for round in 0..60 {
        let (height, width) = (rng.usize(20..400), rng.usize(2..9));
        let (common, multiple) = (planted(&mut rng, height, width, round % 5), product_of_first_primes(2, width));
        let weight = [Scalar::ONE, CX.reciprocal(&multiple).unwrap(), multiple][round % 3].clone();
        let rare = rng.choose_multiple(0..height, width);
        let matrix = dense(height, width, |row, column| match rare.iter().position(|&own| own == row) {
            Some(last) => &weight * &Scalar::from(i64::from(column <= last)),
            None => common.row(row).get(column),
        });
        let minor = full_minor(&matrix).unwrap().unwrap();
        let square = matrix.select_rows(minor.rows).unwrap();
        let divides = |number: &Rational| &number.fraction().numerator % Integer::from(minor.prime) == 0;
        assert_eq!(square.height(), width);
        assert!(!divides(plainly(&square).determinant().unwrap().constant().unwrap()));
        assert!(!square.palette().iter().any(|entry| divides(&entry.constant().unwrap().denominator())));
    }
}

#[test]
fn one_very_long_entry_on_either_side_keeps_a_product_from_being_written_in_digits() {
    let long = power_of_two(4_000_000);
    let left = dense(100, 100, |row, column| if row + column == 0 { long.clone() } else { Scalar::ONE });
    let right = dense(100, 100, |_, _| Scalar::ONE);
    assert!(product(&left, &right, 1_000_000).unwrap().is_none());
    assert!(product(&right, &left, 1_000_000).unwrap().is_none());
}
