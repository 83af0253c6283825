//! Times the hot paths: `cargo bench`, or `cargo bench -- playouts` for some of them.

mod playouts;

use std::time::Duration;

use criterion::{Criterion, Throughput};
use parlor::games::{alchemize, coyote, dominoes, kuhn, leduc::Leduc, rps, werewolf};
use parlor::workloads::{self, Workload};
use parlor::{BuiltIn, Result};

use playouts::{leduc_rollouts, playouts};

fn main() -> Result<()> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1200))
        .sample_size(20)
        .nresamples(10_000)
        .configure_from_args();
    for (name, mut workload) in all()? {
        let (group, function) = name.split_once('/').expect("a name is GROUP/FUNCTION");
        criterion
            .benchmark_group(group)
            .throughput(Throughput::Elements(workload.units))
            .bench_function(function, |bencher| bencher.iter(&mut workload.run));
    }
    criterion.final_summary();
    Ok(())
}

/// Every workload, by name.
fn all() -> Result<Vec<(String, Workload)>> {
    let mut workloads = vec![
        ("solve/leduc_cfr_plus".to_owned(), workloads::cfr_plus(&Leduc::default())?),
        ("solve/leduc_best_response".to_owned(), workloads::best_response(&Leduc::default())?),
        ("rollouts/leduc".to_owned(), leduc_rollouts()),
    ];
    let [forward, training_step] = workloads::default_network(&coyote::Coyote::open("")?)?;
    workloads.push(("network/forward".to_owned(), forward));
    workloads.push(("network/training_step".to_owned(), training_step));
    workloads.extend([
        playouts::<coyote::Coyote>()?,
        playouts::<dominoes::Dominoes>()?,
        playouts::<werewolf::Werewolf>()?,
        playouts::<rps::Rps>()?,
        playouts::<alchemize::Alchemize>()?,
        playouts::<kuhn::Kuhn>()?,
        playouts::<Leduc>()?,
    ]);
    Ok(workloads)
}
