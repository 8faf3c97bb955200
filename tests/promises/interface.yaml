# The public interface of the release, commit f1ad736. Nothing may be removed from this file.
parameters:
  opgen.api:bench: [targets=(), '*socs=()', '*dtypes=()', '*shape=None', '*input_shapes=None', '*attrs=None', '*against=None',
    '*includes=()', '*plot=None', '*folder=''.''', '*progress=None', '*on_result=None']
  opgen.api:derive: [spec, '*name=None', '*folder=''.''']
  opgen.api:explain: [spec, '*socs=()', '*dtypes=()', '*shape=None', '*input_shapes=None', '*attrs=None', '*folder=''.''',
    '*progress=None']
  opgen.api:gen: [specs=(), '*out=None', '*layout=None', '*dry_run=False', '*overwrite=<Overwrite.NOTHING: 1>',
    '*folder=''.''', '*progress=None']
  opgen.api:import_specs: [file, '*name=None', '*folder=''.''']
  opgen.api:init: [directory, '*folder=''.''']
  opgen.api:list_specs: ['*folder=''.''']
  opgen.api:new: [name, '*formula=None', '*layout=None', '*folder=''.''']
  opgen.api:run: [target, soc, values, '*dtype=None', '*out=None', '*includes=()', '*folder=''.''', '*progress=None']
  opgen.api:test: [targets=(), '*socs=()', '*dtypes=()', '*cann=None', '*includes=()', '*exhaustive=False', '*folder=''.''',
    '*progress=None', '*on_report=None']
  opgen.errors:OpgenError: [problems, position=None, fix='']
  opgen.errors:InputError: [problems, position=None, fix='']
  opgen.errors:CheckError: [problems, position=None, fix='']
  opgen.errors:Problem: [message, position=None, fix='']
  opgen.errors:Position: [file, line=1, column=1]
  opgen.errors:suggest: [word, known]
  opgen.sim:open_operator: [directory, soc, includes=(), progress=None, time_limit=4.0]
  opgen.sim:Platform: [cores, ub_bytes, from_compile_info=False]
  opgen.sim:TensorInfo: [shape, dtype]
  opgen.sim:SimulatedOperator.infer: [inputs, attrs=None]
  opgen.sim:SimulatedOperator.tile: [inputs, attrs=None, outputs=None, platform=None]
  opgen.sim:SimulatedOperator.run: [inputs, attrs=None, platform=None, outputs=None, trace=False]
  opgen.sim:SimulatedOperator.run_core: [inputs, attrs, core, fill=None, platform=None]
  opgen.sim:SimulatedOperator.build_program: [units, libraries=()]
  opgen.sim.aclnn:SimulatedApi: [operator, directory]
  opgen.sim.aclnn:SimulatedApi.run: [calls]
names:
  opgen.api: [Benchmark, Created, Derived, Entry, Generated, ImportedSpec, Layout, Overwrite, Scaffolded, bench,
    derive, explain, gen, import_specs, init, list_specs, new, run, test]
  opgen.sim: [Refused]
  opgen.api:Layout: [MAINLINE, EXPERIMENTAL, STANDALONE]
  opgen.api:Overwrite: [NOTHING, CONFLICTS, EDITS]
  opgen.chips:Soc: [ASCEND910B, ASCEND910_93, ASCEND950]
results:
  init: [is_checkout, root, skipped, written]
  new: [existed, generated, spec]
  gen: [orphans, specs, update]
  gen.update: [backups, has_changes, has_conflicts, loose, plans, written]
  gen.update.plans: [conflicts, directory, having, interrupted, journal, lock_text, steps, unmatched_keeps, writes]
  gen.update.plans.steps: [digest, found, locked, needs_backup, next_locked, path, text, verdict, writes]
  gen.update.plans.steps.verdict: [UNCHANGED, CREATE, UPDATE, DELETE, EDITED, KEPT, KEPT_BEHIND, CONFLICT, BLOCKED]
  list_specs: [is_bundled, name, path, problems, spec]
  list_specs.spec: [aclnn, attrs, buffers, category, dtypes, families, formula, inputs, is_in_place, keep, name,
    op, outputs, position, shows_main_dtype, signatures, socs, source, summary]
  list_specs.spec.inputs: [axis, dtypes, keepdims, name, optional, position, shape]
  list_specs.spec.attrs: [choices, default, is_list, maximum, minimum, name, position, type]
  list_specs.spec.aclnn: [inplace, mode, name, parameters, promote, rename, scalars]
  run: [core_counters, cost, counters, estimate, outputs, tensors, tiling]
  run.tiling: [cores, data, key, workspace]
  run.estimate: [bottleneck, floor_ratio, floor_us, hint_saves_us, model_us, parts, vector_us]
  bench: [cost, dtype, name, rival, soc, workload]
  bench.cost: [cores, counters, estimate, model_us, tensors, total_cycles]
  bench.workload: [arrays, attrs, fits_simulator, inputs, renamed]
  explain: [buffers, cost, dtype, instructions, not_run, operator, rewrites, soc, tiling, usable_ub_bytes, variant_count,
    workload]
  test: [failures, findings, name, passed, summary]
  test.findings: [case, check, detail, dtype, failed, soc, status, subject]
  test.findings.status: [PASSED, FAILED, NOT_RUN]
  derive: [notes, path, shadows]
  import_specs: [notes, path, todo]
  error: [exit_status, problems]
  error.problems: [fix, message, position]
  error.problems.position: [column, file, line]
  open_operator.definition: [attrs, inputs, kernel_file, kernel_function, op_type, outputs, signatures, socs]
counters: [ub_bytes, gm_bytes, compute_instr, issue_cycles, ub_loads, ub_stores, copies, small_copies, mean_copy_bytes,
  unaligned_bytes, l2_bypass_bytes, balance, model_us]
flags:
  new: [name, --formula, --layout]
  gen: [specs, --out, --layout, --check, --diff, --force, --restore]
  test: [targets, --soc, --dtype, --cann, --exhaustive, --include]
  run: [target, assignments, --soc, --dtype, --out, --json, --include]
  explain: [spec, --soc, --dtype, --shape, --attr]
  bench: [targets, --soc, --dtype, --shape, --attr, --against, --include, --plot, --no-plot, --json]
  list: []
  init: [directory]
  import: [file, --name]
  derive: [spec, --name]
bundled: [bnll, celu, celu_v2, confusion_softmax_grad, elu, elu_grad, elu_grad_v2, erfinv, fast_gelu, fast_gelu_grad,
  fast_gelu_v2, fatrelu_mul, fused_bias_leaky_relu, fused_bias_leaky_relu_grad, ge_glu_grad_v2, ge_glu_v2, gelu,
  gelu_grad, gelu_grad_v2, gelu_mul, gelu_v2, glu, glu_grad, hard_shrink, hard_shrink_grad, hard_sigmoid, hard_sigmoid_grad,
  hard_swish, hard_swish_grad, hard_swish_grad_v2, hardtanh_grad, heaviside, leaky_relu, leaky_relu_grad, log_sigmoid,
  log_softmax_grad, log_softmax_v2, logsigmoid_grad, mish, mish_grad, p_relu, p_relu_grad_update, relu, relu6, relu6_d,
  relu6_grad, relu_grad, selu, selu_grad, shrink, sigmoid, sigmoid_grad, silu_grad, situ_glu, situ_glu_grad, soft_shrink_grad,
  softmax_cross_entropy_with_logits, softmax_grad, softmax_grad_ext, softmax_v2, softplus, softplus_grad, softplus_v2,
  softplus_v2_grad, softshrink, softsign, softsign_grad, squared_relu, swi_glu, swi_glu_grad, swish, swish_grad,
  threshold, threshold_grad_v2_d, threshold_v2]
