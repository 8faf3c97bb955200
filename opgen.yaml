# specs/ is the bundled catalogue. Only these operators are kept in generated/, as snapshots of the templates.
generate: [relu6, hard_shrink, softsign, softplus_v2_grad, softmax_grad_ext, swi_glu, rms_norm_grad]
