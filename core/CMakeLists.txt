# Qt makes everything position-independent, which would otherwise stop GCC inlining within a file.
add_compile_options(-fno-semantic-interposition)

# Highway has these files include themselves, once for each instruction set.
set_source_files_properties(random/beta_sampler.cpp sim/outcome_sampler.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_layer(base PUBLIC fmt::fmt)
add_layer(stats USES core_base PRIVATE Boost::headers)
add_layer(random PUBLIC Boost::headers PRIVATE hwy::hwy)
add_layer(bandit USES core_stats core_random)
add_layer(sim USES core_bandit PUBLIC Threads::Threads PRIVATE hwy::hwy)
add_layer(playback USES core_sim)
add_layer(data USES core_stats PUBLIC Qt6::Core PRIVATE csv xlsxwriter PkgConfig::libzip)
add_layer(study USES core_sim)
add_layer(report USES core_study)
add_layer(project USES core_report PUBLIC Qt6::Core nlohmann_json::nlohmann_json)
add_layer(learn USES core_project core_data)
add_layer(service USES core_project core_data)
add_layer(stores USES core_service PRIVATE PkgConfig::hiredis PkgConfig::sqlite3)
