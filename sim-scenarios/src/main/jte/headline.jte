@param Panel run
@if(!run.label().isEmpty())
  ${Words.visible(run.label())}:
@endif
@if(!run.result().expectations().isEmpty())
  <span class="badge ${Words.verdict(run.result())}">${Words.verdict(run.result())}</span>
@endif
${Words.headline(run.result())}
