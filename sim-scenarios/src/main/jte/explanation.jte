@param HtmlReport.Explanation words
<section class="explanation">
  @if(!words.heading().isEmpty())
    <h2>${Words.visible(words.heading())}</h2>
  @endif
  @template.prose(paragraphs = words.paragraphs())
  @if(!words.diff().isEmpty())
    <div class="diff" tabindex="0" role="group" aria-label="The change">
      @for(String line : words.diff())
        <div class="${Words.tone(line)}">${Words.visible(line)}</div>
      @endfor
    </div>
  @endif
</section>
