"""The common workloads of entity-component systems, after Rust's ecs_bench_suite."""
