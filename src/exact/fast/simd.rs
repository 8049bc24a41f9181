//! Runs a kernel with the widest vector instructions that this processor has.
//!
//! Kernels are plain loops over short arrays, which the compiler vectorises once for each instruction set.

pub trait Kernel {
    type Output;

    /// A tile of 6 by `LANES` sums fits the registers. `FUSED` says that `mul_add` is one instruction.
    /// It must be `#[inline(always)]`, or it is compiled for the baseline alone.
    fn run<const LANES: usize, const FUSED: bool>(self) -> Self::Output;
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "vector instructions that are chosen at run time")]
pub fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    #[target_feature(enable = "avx512f,avx2,fma")]
    fn with_avx512<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<32, true>()
    }

    #[target_feature(enable = "avx2,fma")]
    fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<8, true>()
    }

    if !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")) {
        kernel.run::<4, false>()
    } else if is_x86_feature_detected!("avx512f") {
        // SAFETY: the processor has all three features that the function enables.
        unsafe { with_avx512(kernel) }
    } else {
        // SAFETY: the processor has both features that the function enables.
        unsafe { with_avx2(kernel) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<8, { cfg!(target_arch = "aarch64") }>()
}

/// Vectorises a loop that needs no tiles. The closure must be `#[inline(always)]`.
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    struct Loop<F>(F);

    impl<T, F: FnOnce() -> T> Kernel for Loop<F> {
        type Output = T;

        #[inline(always)]
        fn run<const LANES: usize, const FUSED: bool>(self) -> T {
            (self.0)()
        }
    }
    dispatch(Loop(work))
}
