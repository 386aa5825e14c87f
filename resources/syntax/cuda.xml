<?xml version="1.0" encoding="UTF-8"?>
<!-- CUDA C++: C's rules, and what CUDA adds to them. -->
<language name="Heddle CUDA" section="Sources" version="1" kateversion="5.62" extensions="*.cu;*.cuh">
  <highlighting>
    <list name="qualifiers">
      <item>__align__</item>
      <item>__constant__</item>
      <item>__device__</item>
      <item>__forceinline__</item>
      <item>__global__</item>
      <item>__host__</item>
      <item>__launch_bounds__</item>
      <item>__restrict__</item>
      <item>__shared__</item>
      <item>constexpr</item>
      <item>template</item>
      <item>typename</item>
    </list>
    <list name="builtins">
      <item>__ldg</item>
      <item>__shfl_down_sync</item>
      <item>__shfl_sync</item>
      <item>__shfl_up_sync</item>
      <item>__shfl_xor_sync</item>
      <item>__syncthreads</item>
      <item>__syncwarp</item>
      <item>__threadfence</item>
      <item>atomicAdd</item>
      <item>atomicCAS</item>
      <item>atomicMax</item>
      <item>atomicMin</item>
      <item>blockDim</item>
      <item>blockIdx</item>
      <item>gridDim</item>
      <item>threadIdx</item>
      <item>warpSize</item>
    </list>
    <list name="types">
      <item>dim3</item>
      <item>double2</item>
      <item>float2</item>
      <item>float4</item>
      <item>int2</item>
      <item>int4</item>
    </list>
    <contexts>
      <context name="Code" attribute="Text" lineEndContext="#stay">
        <keyword String="qualifiers" attribute="Qualifier"/>
        <keyword String="builtins" attribute="Builtin"/>
        <keyword String="types" attribute="Type"/>
        <IncludeRules context="##C"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Text" defStyleNum="dsNormal"/>
      <itemData name="Qualifier" defStyleNum="dsKeyword"/>
      <itemData name="Builtin" defStyleNum="dsBuiltIn"/>
      <itemData name="Type" defStyleNum="dsDataType"/>
    </itemDatas>
  </highlighting>
</language>
