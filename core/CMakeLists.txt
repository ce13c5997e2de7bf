# Qt makes everything position-independent, which would otherwise stop GCC inlining within a file.
add_compile_options(-fno-semantic-interposition)

# Highway has these files include themselves, once for each instruction set.
set_source_files_properties(random/beta_sampler.cpp sim/outcome_sampler.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_layer(base PUBLIC fmt::fmt Qt6::Core)
add_layer(numeric PUBLIC Boost::headers)
add_layer(random PUBLIC Boost::headers PRIVATE hwy::hwy)
add_layer(posterior USES core_base core_numeric)
add_layer(analysis USES core_posterior PRIVATE Eigen3::Eigen)
add_layer(bandit USES core_posterior core_random)
add_layer(sim USES core_bandit PUBLIC Threads::Threads PRIVATE hwy::hwy)
add_layer(study USES core_sim core_analysis)
add_layer(playback USES core_sim)
add_layer(tables USES core_base PRIVATE csv xlsxwriter PkgConfig::libzip)
add_layer(import USES core_tables core_analysis)
add_layer(view USES core_tables core_numeric)
add_layer(report USES core_view core_study)
add_layer(project USES core_report)
add_layer(formats USES core_project PUBLIC nlohmann_json::nlohmann_json)
add_layer(learn USES core_formats core_import)
add_layer(service USES core_formats)
add_layer(stores USES core_service PRIVATE PkgConfig::hiredis PkgConfig::sqlite3)
