unit_suites += {}
