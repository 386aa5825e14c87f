<?xml version="1.0" encoding="UTF-8"?>
<!-- PTX, by the shape of its words, so that new instructions need no list. -->
<language name="Heddle PTX" section="Assembler" version="1" kateversion="5.62" extensions="*.ptx">
  <highlighting>
    <contexts>
      <context name="Code" attribute="Text" lineEndContext="#stay">
        <RegExpr String="//.*" attribute="Comment"/>
        <RangeDetect char="&quot;" char1="&quot;" attribute="String"/>
        <RegExpr String="\$\w+:?" attribute="Label"/>
        <RegExpr String="@!?%\w+" attribute="Predicate"/>
        <RegExpr String="%\w+(\.[xyz]\b)?" attribute="Register"/>
        <RegExpr String="\.([bfsu](8|16|32|64)|pred|v[24])\b" attribute="Type"/>
        <RegExpr String="\.\w+" attribute="Modifier"/>
        <RegExpr String="(?&lt;=\s)[a-z][a-z0-9]*(?=[.;]|\s+[$%])" attribute="Instruction"/>
        <RegExpr String="0[dfx][0-9A-Fa-f]+|\d+(\.\d+)?" attribute="Number"/>
        <DetectIdentifier/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Text" defStyleNum="dsNormal"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="String" defStyleNum="dsString"/>
      <itemData name="Label" defStyleNum="dsFunction"/>
      <itemData name="Predicate" defStyleNum="dsControlFlow"/>
      <itemData name="Register" defStyleNum="dsVariable"/>
      <itemData name="Type" defStyleNum="dsDataType"/>
      <itemData name="Modifier" defStyleNum="dsPreprocessor"/>
      <itemData name="Instruction" defStyleNum="dsKeyword"/>
      <itemData name="Number" defStyleNum="dsDecVal"/>
    </itemDatas>
  </highlighting>
</language>
