//! Times the hot paths: `cargo bench`, or `cargo bench -- playouts` for some of them.

use std::time::Duration;

use criterion::{Criterion, Throughput};

fn main() -> parlor::Result<()> {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1200))
        .sample_size(20)
        .nresamples(10_000)
        .configure_from_args();
    for (name, mut workload) in parlor::workloads::all()? {
        let (group, function) = name.split_once('/').expect("a name is GROUP/FUNCTION");
        criterion
            .benchmark_group(group)
            .throughput(Throughput::Elements(workload.units))
            .bench_function(function, |bencher| bencher.iter(&mut workload.run));
    }
    criterion.final_summary();
    Ok(())
}
