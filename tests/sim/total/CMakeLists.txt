add_modules_sources(OPTYPE total ACLNNTYPE aclnn_exclude)
