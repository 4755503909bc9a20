@param Panel run
<section class="explanation">
  @if(!run.heading().isEmpty())
    <h2>${Words.visible(run.heading())}</h2>
  @endif
  @template.prose(paragraphs = run.paragraphs())
  @if(!run.diff().isEmpty())
    <div class="diff" tabindex="0" role="group" aria-label="The change">
      @for(String line : run.diff())
        <div class="${Words.tone(line)}">${Words.visible(line)}</div>
      @endfor
    </div>
  @endif
</section>
