thence_library(models PUBLIC thence_learn)

file(GLOB weights CONFIGURE_DEPENDS *.weights)
thence_embeds(models.cpp ${weights})
target_compile_definitions(thence_models PRIVATE THENCE_MODELS="${CMAKE_CURRENT_SOURCE_DIR}")
